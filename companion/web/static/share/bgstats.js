// A link that logs a play in the app BG Stats.

const ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data=";

/**
 * The Android app refuses a play that lacks any of the four true-or-false keys.
 * @param {import("./picture.js").Result} result
 * @param {number | undefined} bggId The game's number at BoardGameGeek.
 */
export function playLink({ game, title, players, started, seconds, duration, id }, bggId) {
  const played = new Date(started ?? Date.now()).toISOString().slice(0, 19).replace("T", " ");
  const play = {
    sourceName: "Tabletop Companion",
    // The same from the table and from History, so that the app can tell a play that it has already.
    sourcePlayId: `${game} ${started ?? id}`,
    playDate: played,
    durationMin: Math.round((seconds.reduce((sum, each) => sum + each, 0) || duration || 0) / 60),
    game: { name: title, sourceGameId: game, bggId, highestWins: true, noPoints: false },
    players: players.map(({ name, score, won }, seat) => ({
      name,
      sourcePlayerId: name.toLowerCase(),
      score,
      winner: won,
      startPlayer: seat === 0,
    })),
  };
  return ADDRESS + encodeURIComponent(JSON.stringify(play));
}
