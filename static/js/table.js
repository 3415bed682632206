// Carries a shared table's messages, from inside the frame that transport.js makes.
//
// The invitation is the public half of the host's key, and the room's password. Every guest holds
// it, so a guest accepts messages only from the peer that signs their connection with the secret half.
import "./polyfills.js";
import "./table-errors.js";
import { etc, schnorr } from "@noble/secp256k1";
import { getRelaySockets, joinRoom } from "@trystero-p2p/nostr";

const CONNECTION_ERROR_CODES = ["peer-connect-failed", "handshake-failed"];
const ignore = () => {};

function listFingerprints({ sdp }) {
  return [...new Set(sdp.toLowerCase().match(/a=fingerprint:[^\r\n]+/g))].sort().join();
}

function buildChallenge(hostDescription, guestDescription) {
  return new TextEncoder().encode(
    `${listFingerprints(hostDescription)} ${listFingerprints(guestDescription)}`,
  );
}

function startHost(room, key, subscribe, emit) {
  const proof = room.makeAction("proof");
  room.onPeerJoin(async ({ peerId }) => {
    const { localDescription, remoteDescription } = room.getPeers()[peerId].connection;
    const signature = await schnorr.signAsync(
      buildChallenge(localDescription, remoteDescription),
      key,
    );
    proof.send(etc.bytesToHex(signature), { target: peerId }).catch(ignore);
  });
  subscribe((peer, text) => emit("message", peer, text));
}

function startGuest(room, invitation, subscribe, emit) {
  const verifiedHosts = new Set();
  room.makeAction("proof").onMessage(async (signature, { peerId }) => {
    const { localDescription, remoteDescription } = room.getPeers()[peerId].connection;
    const signed = buildChallenge(remoteDescription, localDescription);
    const [signatureBytes, key] = [signature, invitation].map(etc.hexToBytes);
    if (await schnorr.verifyAsync(signatureBytes, signed, key)) {
      verifiedHosts.add(peerId);
      emit("host", peerId);
    }
  });
  subscribe((peer, text) => verifiedHosts.has(peer) && emit("message", peer, text));
}

// A host gives its `key`, and a guest the `invitation`. `trystero` is passed on as it is.
window.joinTable = ({ key, invitation, trystero }, emit) => {
  const secret = key && etc.hexToBytes(key);
  const password = invitation ?? etc.bytesToHex(schnorr.getPublicKey(secret));
  // By default Trystero stores a key that would identify this device at every table.
  const room = joinRoom({ ...trystero, password, identity: "none" }, password);
  const messages = room.makeAction("message");

  function subscribe(onMessage) {
    messages.onMessage((text, { peerId }) => typeof text === "string" && onMessage(peerId, text));
  }

  room.onError(({ code }) => CONNECTION_ERROR_CODES.includes(code) && emit("blocked"));
  room.onPeerLeave(({ peerId }) => emit("gone", peerId));
  if (secret) startHost(room, secret, subscribe, emit);
  else startGuest(room, invitation, subscribe, emit);
  queueMicrotask(() => emit("ready", "", password));

  return {
    send: (target, text) => void messages.send(text, { target }).catch(ignore),
    leave: () => void room.leave().catch(ignore),
    countOpenRelays: () =>
      Object.values(getRelaySockets()).filter((socket) => socket.readyState === WebSocket.OPEN)
        .length,
  };
};
