# The virtual board and the tests, for systems other than Debian 12 and 13.
# docs/virtual-board.md has the commands.
FROM python:3.15-slim-trixie

RUN apt-get -qq update && apt-get -qq install --no-install-recommends make
WORKDIR /linalg32
COPY . .
# Outside the home folder, and open to all, so that `docker run --user` finds it too.
ENV LINALG32_CACHE=/var/cache/linalg32
RUN make setup && chmod -R a+rwX "$LINALG32_CACHE"
ENV PATH=/linalg32/.venv/bin:$PATH
CMD ["make", "demo"]
