// `make activity` bundles the package as discord-sdk.mjs, which is not committed.
export { DiscordSDK } from "@discord/embedded-app-sdk";
