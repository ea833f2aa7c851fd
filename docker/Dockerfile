# From the root of the checkout: docker build -f docker/Dockerfile -t balcao .
FROM python:3.14-slim AS build
WORKDIR /build
COPY pyproject.toml constraints.txt README.md ./
COPY src src
RUN python -m venv /opt/balcao \
    && /opt/balcao/bin/pip install --no-cache-dir -c constraints.txt ".[postgres,rasa]"

FROM python:3.14-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home --shell /usr/sbin/nologin balcao \
    && install -d -o balcao -g balcao -m 700 /data
COPY --from=build /opt/balcao /opt/balcao
ENV PATH=/opt/balcao/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    HOME=/data \
    BALCAO_HOME=/data \
    HF_HOME=/data/models \
    BALCAO_HOST=0.0.0.0
USER 10001
# A balcao.toml in the folder mounted here is read, and so are the files that it names.
WORKDIR /config
VOLUME /data
EXPOSE 5005 5055 8080
ENTRYPOINT ["balcao"]
CMD ["serve"]
