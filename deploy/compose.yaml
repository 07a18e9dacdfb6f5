# A receiver, workers, Redis, PostgreSQL, and an Orthanc that forwards what it receives. See docs/deployment.md.
name: fundus-pacs

x-fundus-pacs: &fundus-pacs
  image: fundus-pacs
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  stop_grace_period: 60s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  environment:
    FUNDUS_PACS_DATABASE: postgresql://fundus:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/fundus
    FUNDUS_PACS_BROKER: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379/0
    FUNDUS_PACS_PACS: ORTHANC@orthanc:4242
    FUNDUS_PACS_HOST: 0.0.0.0
    FUNDUS_PACS_ALLOW: '["ORTHANC@172.29.112.2"]'
    FUNDUS_PACS_WEB_HOST: 0.0.0.0
    FUNDUS_PACS_WEB_PORT: "8080"
    # Docker relays the host's loopback from the gateway. Before publishing 8080 more widely, set up HTTPS.
    FUNDUS_PACS_WEB_PROXIES: '["172.29.112.1"]'
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  receiver:
    <<: *fundus-pacs
    command: [serve]
    ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/ready')"]
      start_period: 60s

  analysis:
    <<: *fundus-pacs
    command: [worker, --queue, analysis]

  delivery:
    <<: *fundus-pacs
    command: [worker, --queue, delivery]

  postgres:
    image: postgres:15
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: fundus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fundus]
      interval: 5s
      start_period: 60s

  # It holds nothing that SQL cannot give again, so it saves nothing.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in deploy/.env}"]

  orthanc:
    image: orthancteam/orthanc
    restart: unless-stopped
    ports: ["${DICOM_ADDRESS:-127.0.0.1}:4242:4242", "127.0.0.1:8042:8042"]
    volumes: ["orthanc:/var/lib/orthanc/db", "./forward.lua:/scripts/forward.lua:ro"]
    environment:
      TCP_NODELAY: "1"
      DICOM_WEB_PLUGIN_ENABLED: "true"
      ORTHANC__AUTHENTICATION_ENABLED: "true"
      ORTHANC__REGISTERED_USERS: '{"admin": "${ORTHANC_PASSWORD:?set it in deploy/.env}"}'
      ORTHANC__DEFAULT_ENCODING: Utf8
      ORTHANC__DICOM_MODALITIES: '{"fundus-pacs": ["FUNDUS_PACS", "receiver", 11112]}'
      ORTHANC__LUA_SCRIPTS: '["/scripts/forward.lua"]'
    networks:
      default:
        # Fixed, because the receiver's allow-list names it.
        ipv4_address: 172.29.112.2

networks:
  default:
    ipam:
      config: [{subnet: 172.29.112.0/24, ip_range: 172.29.112.128/25, gateway: 172.29.112.1}]

volumes:
  data:
  postgres:
  orthanc:
