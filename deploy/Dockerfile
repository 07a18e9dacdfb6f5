# From the repository's root:
#   docker build -f deploy/Dockerfile -t fundus-pacs .
#   docker build -f deploy/Dockerfile -t fundus-pacs:gpu --build-arg TORCH=cu130 .
FROM python:3.11-slim AS build
# PyTorch's CUDA wheels bring their own libraries, so the same base serves both.
ARG TORCH=cpu
ENV PIP_NO_CACHE_DIR=1
RUN python -m venv /opt/fundus-pacs \
    && /opt/fundus-pacs/bin/pip install --index-url "https://download.pytorch.org/whl/${TORCH}" torch torchvision
COPY . /source
RUN /opt/fundus-pacs/bin/pip install /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home fundus-pacs \
    && install --directory --owner fundus-pacs --group fundus-pacs --mode 700 /data
COPY --from=build /opt/fundus-pacs /opt/fundus-pacs
ENV PATH=/opt/fundus-pacs/bin:$PATH FUNDUS_PACS_DATA=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 11112
ENTRYPOINT ["fundus-pacs"]
CMD ["serve"]
