FROM docker.io/library/rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM docker.io/library/debian:bookworm-slim
# A data folder belongs to one major version of Postgres, so the version is named. Debian's own cluster is not wanted.
RUN mkdir -p /etc/postgresql-common/createcluster.d \
    && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.d/none.conf \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends ca-certificates curl postgresql-15 \
    && rm -rf /var/lib/apt/lists/* /etc/ssl/private/ssl-cert-snakeoil.key \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home --shell /usr/sbin/nologin streamwise \
    && install --directory --owner streamwise --group streamwise --mode 700 /data
COPY packaging/docker/entrypoint /usr/local/bin/
RUN chmod 755 /usr/local/bin/entrypoint
COPY --from=build /source/target/release/streamwise /usr/local/bin/
USER streamwise
ENV STREAMWISE_LISTEN=0.0.0.0:3000 STREAMWISE_DATA=/data
# There is no VOLUME line: it makes an anonymous volume, which `docker run --rm` deletes.
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:${STREAMWISE_LISTEN##*:}/healthz"
ENTRYPOINT ["entrypoint"]
