// Discord's side of the SDK's messages, for each member in a frame of their own.
// `?as=Name` frames only that member, and the rest of the query goes on to the frame.
// As in Discord, each frame is sandboxed and on another site: this machine, by its other name.

const [HANDSHAKE, FRAME] = [0, 1];
const [FOCUSED, PICTURE_IN_PICTURE] = [0, 1];
const UNSUPPORTED = 4002;

const OTHER_NAME = { localhost: "127.0.0.1", "127.0.0.1": "localhost" };

const site = new URL("..", location);
site.hostname = OTHER_NAME[site.hostname] ?? site.hostname;

const relay = Object.assign(document.createElement("iframe"), { src: "relay.html", hidden: true });
relay.sandbox = "allow-scripts";
await new Promise((loaded) => {
  relay.addEventListener("load", loaded);
  document.body.append(relay);
});

const asked = new URLSearchParams(location.search);
const { names, instance } = await (await fetch("members")).json();
const small = document.getElementById("small");

const COMMANDS = {
  async AUTHORIZE(name) {
    const answer = await fetch(`authorize?${new URLSearchParams({ name })}`, { method: "POST" });
    if (!answer.ok) throw { code: 5000, message: "OAuth2 Error: access_denied" };
    return answer.json();
  },
  AUTHENTICATE: (name, { args }) => ({
    access_token: args.access_token,
    scopes: ["identify"],
    expires: new Date(Date.now() + 7 * 86_400_000).toISOString(),
    user: { id: "0", username: name, discriminator: "0", public_flags: 0 },
    application: { id: "0", name: "Rail Tracks", description: "" },
  }),
  SHARE_LINK(name, { args }) {
    document.getElementById("shared").textContent = `${name} shared:\n${args.message}`;
    return { success: true, didCopyLink: false, didSendMessage: true };
  },
  SUBSCRIBE: (_name, { evt }) => ({ evt }),
};

function frame(name) {
  const section = document.querySelector("template").content.cloneNode(true);
  const iframe = section.querySelector("iframe");
  section.querySelector("h2").textContent = iframe.title = name;
  const query = { frame_id: name, instance_id: instance, platform: "mobile", ...Object.fromEntries(asked) };
  iframe.src = `${site}?${new URLSearchParams(query)}`;
  document.querySelector("main").append(section);

  const to = { frame: frames.length - 1, origin: site.origin };
  const send = (message) => relay.contentWindow.postMessage({ ...to, message: [FRAME, message] }, "*");
  const dispatch = (evt, data) => send({ cmd: "DISPATCH", evt, nonce: null, data });
  const tellLayout = () =>
    dispatch("ACTIVITY_LAYOUT_MODE_UPDATE", { layout_mode: small.checked ? PICTURE_IN_PICTURE : FOCUSED });

  small.addEventListener("change", tellLayout);
  addEventListener("message", async ({ source, data }) => {
    if (source !== iframe.contentWindow) return;
    const [opcode, message] = data;
    if (opcode === HANDSHAKE)
      return dispatch("READY", { v: 1, config: { api_endpoint: "//localhost", environment: "production" } });
    const { cmd, nonce } = message;
    try {
      if (!COMMANDS[cmd]) throw { code: UNSUPPORTED, message: `The stand-in has no ${cmd}` };
      send({ cmd, nonce, evt: null, data: await COMMANDS[cmd](name, message) });
      if (cmd === "SUBSCRIBE") tellLayout();
    } catch (refusal) {
      send({ cmd, nonce, evt: "ERROR", data: { code: refusal.code ?? 1000, message: refusal.message } });
    }
  });
}

small.addEventListener("change", () => document.body.classList.toggle("small", small.checked));
for (const name of asked.has("as") ? [asked.get("as")] : names) frame(name);
