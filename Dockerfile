FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql \
    && rm -rf /var/lib/apt/lists/* \
    && install --directory --owner postgres --group postgres /data
COPY --from=build /source/target/release/streamwise /usr/local/bin/
USER postgres
ENV STREAMWISE_LISTEN=0.0.0.0:3000 STREAMWISE_DATA=/data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["streamwise"]
