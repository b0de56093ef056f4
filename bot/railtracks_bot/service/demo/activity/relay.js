// The SDK listens only to Discord's origins, to its own, and to a sandboxed page, which has none.
// This is such a page. It passes the host's messages on to the frames beside it.

addEventListener("message", ({ source, data: { frame, origin, message } }) => {
  if (source === parent) parent.frames[frame].postMessage(message, origin);
});
