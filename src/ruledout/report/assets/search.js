// Ranks the records for what was typed: words, "a phrase" or a path.

const articles = all("article");
const EXACT = 1000; // more than any number of words can add up to, or a scope's length
let searchTexts;

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();

function searchText(article, number) {
  // Our own labels are left out: they would match every record.
  const parts = all(":scope > .own, :scope > p > .own, :scope > dl > dd:not(.ours)", article);
  const names = index.records[number].names.map(fold);
  return { names, heading: names.join("\n"), whole: fold([...names, ...parts.map((part) => part.textContent)].join("\n")) };
}

function rankByWords(query) {
  searchTexts ??= articles.map(searchText);
  const words = [...fold(query).matchAll(/"([^"]+)"|\S+/g)].map(([word, phrase]) => phrase ?? word);
  const name = words.join(" ");
  const patterns = words.map((word) => {
    const start = `(?<![\\p{L}\\p{N}])${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}`;
    return { starting: new RegExp(start, "u"), alone: new RegExp(`${start}(?![\\p{L}\\p{N}])`, "u") };
  });
  return searchTexts.map(({ names, heading, whole }) => {
    if (!words.every((word) => whole.includes(word))) return 0;
    let rank = names.includes(name) ? EXACT : 1;
    for (const { starting, alone } of patterns) {
      const ways = [starting.test(whole), starting.test(heading), alone.test(whole), alone.test(heading)];
      rank += ways.lastIndexOf(true) + 1;
    }
    return rank;
  });
}

// Returns each record's rank, with 0 for no match. For a path, also whether more records only mention it.
function search({ query = "", state, type, tag }) {
  const path = asPath(query);
  const byWords = query.trim() ? rankByWords(query) : articles.map(() => 1);
  let ranks = byWords;
  if (path !== null) {
    const isTopicToo = /^[\p{L}\p{N}]+$/u.test(query.trim()); // as `redis` may be a folder's name
    ranks = rankByPath(path, Boolean(state)).map((rank, number) =>
      isTopicToo && byWords[number] ? Math.max(rank, byWords[number] >= EXACT ? EXACT : 2) : rank,
    );
  }
  const passes = (record) =>
    (!state || record.state === state || record.tone === state) &&
    (!type || record.type === type) &&
    (!tag || record.tags.includes(tag));
  return {
    path,
    isMentioned: byWords.some(Boolean),
    ranks: ranks.map((rank, number) => (passes(index.records[number]) ? rank : 0)),
  };
}

