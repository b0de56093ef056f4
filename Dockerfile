# Any Debian-like image with Python 3.11 or newer and its venv module will do.
ARG BASE_IMAGE=python:3.13-slim

# With npm, the build bundles Discord's SDK for the Activity. Node stays in this stage.
FROM ${BASE_IMAGE} AS build
RUN command -v npm || { apt-get update -qq && apt-get install -y -qq --no-install-recommends npm; }
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/railtracks \
    && /opt/railtracks/bin/pip install --constraint constraints.txt ".[postgres,metrics]" \
    && test -s bot/railtracks_bot/web/static/activity/discord-sdk.mjs

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin railtracks \
    && install --directory --owner railtracks --group railtracks /data
COPY --from=build /opt/railtracks /opt/railtracks
ENV PATH=/opt/railtracks/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    RAILTRACKS_DATABASE=/data/railtracks.db
# By number, so that an orchestrator can tell it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=15s --start-period=120s CMD ["railtracks-bot", "health"]
ENTRYPOINT ["railtracks-bot"]
CMD ["run"]
