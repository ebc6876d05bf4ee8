# From the repository's root: docker build -f examples/deploy/Dockerfile -t wayfare .
FROM node:22-bookworm-slim AS node

FROM golang:1.26-bookworm AS build
COPY --from=node /usr/local /usr/local
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN make build && mkdir -p /image/data /image/tmp

FROM scratch
COPY --from=build --chown=65532:65532 /image /
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/bin/wayfare /usr/bin/wayfare
USER 65532:65532
ENV WAYFARE_LISTEN=:7420 WAYFARE_DATA=/data
VOLUME /data
EXPOSE 7420/tcp 7420/udp
ENTRYPOINT ["wayfare"]
CMD ["serve"]
