// The least that boardgame.io needs to send a 4 KB state to every spectator after a move.
const http = require("node:http");
const { Server } = require("boardgame.io/server");

// Its own listen() takes no host, and this must stay on loopback.
const listen = http.Server.prototype.listen;
http.Server.prototype.listen = function (_port, ready) {
  return listen.call(this, { host: "127.0.0.1", port: 0, backlog: 2048 }, ready);
};

const game = {
  name: "bench",
  disableUndo: true,
  setup: () => ({ text: "x".repeat(3400), round: 0 }),
  moves: { publish: ({ G }) => void (G.round += 1) },
};
Server({ games: [game], origins: [] }).run(0).then(({ appServer }) => console.log(`127.0.0.1:${appServer.address().port} ready`));
