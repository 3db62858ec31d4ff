"""A person at a real agent's own screen. Under `claude -p` a prompt is a program's, and `codex exec` has one turn.

with Sitting(claude) as sitting:
    sitting.say("Where should sessions go?", "I suggest Redis.")
"""

from tests.support.terminal import Terminal


class Sitting:
    def __init__(self, agent, *, answered_by=None):
        self._agent, self._model = agent, answered_by or agent.model
        self._turns = 0
        self._terminal = Terminal(
            agent.project, *agent.screen_arguments, columns=200, env=agent.env, program=agent.program
        )

    def __enter__(self):
        self._terminal.sees(self._agent.ready_screen)
        return self

    def __exit__(self, failure, *_):
        if failure:
            self._terminal.kill()
            return
        self._enter(self._agent.quit_command)
        self._terminal.ends()

    def say(self, prompt, reply):
        """The reply is not queued, since the agent also asks the model for other things, such as a title."""
        self._model.usual_reply = reply
        self._enter(prompt)
        self._terminal.sees(reply)
        self._turns += 1

    def rewind(self):
        """In Codex, take the last turn back, and clear its prompt from the line to which that returns it."""
        self._terminal.sees("Worked for", times=self._turns)  # before that, Escape would interrupt it
        for key, words in (("\x1b", "esc again"), ("\x1b", "↵ rewind"), ("\r", "Conversation reverted")):
            self._terminal.type(key)
            self._terminal.sees(words)
        self._terminal.press("\x15")

    def _enter(self, line):
        """As a paste, since Codex takes an Enter that follows quick typing for a new line."""
        self._terminal.type(f"\x1b[200~{line}\x1b[201~")
        self._terminal.sees(line)
        self._terminal.type("\r")
