# Laid over compose.yaml, it gives the analysis worker every NVIDIA GPU of the host.
services:
  analysis:
    image: fundus-pacs:gpu
    build:
      args: {TORCH: cu130}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: all, capabilities: [gpu]}]
