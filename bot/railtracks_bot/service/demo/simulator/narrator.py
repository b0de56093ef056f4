"""Changes to the channel that come from neither a member nor the bot."""

import discord
import simcord

_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


def dismiss_private_messages(env: simcord.Env, channel: simcord.ChannelHandle) -> None:
    """Clears private answers, as Discord's app does when it is reopened."""
    messages = env.backend.messages[channel.id]
    for private in [each for each in messages.values() if each.is_ephemeral]:
        del messages[private.id]


class Narrator:
    """The demo's own voice in the channel, so that nothing it says is taken for the bot's."""

    def __init__(self, env: simcord.Env, channel: simcord.ChannelHandle) -> None:
        self._backend, self._channel_id = env.backend, channel.id
        self._id = env.create_user("Demo", bot=True).id
        self._private: dict[int, int] = {}

    def say(self, text: str) -> None:
        self._backend.create_message(self._channel_id, self._id, text, broadcast=False)

    def tell(self, user_id: int, text: str) -> int:
        """Says it privately, until `take_back`. Returns the message's id."""
        self._private[user_id] = self._backend.create_message(
            self._channel_id,
            self._id,
            text,
            flags=_EPHEMERAL,
            interaction_metadata={"user": {"id": str(user_id)}},
            broadcast=False,
        ).id
        return self._private[user_id]

    def take_back(self, user_id: int) -> None:
        self._backend.messages[self._channel_id].pop(self._private.pop(user_id, 0), None)
