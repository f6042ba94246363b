FROM python:3.13-slim AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheels /source

FROM python:3.13-slim
COPY --from=wheel /wheels /wheels
# `tallymark upgrade` merges with git.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git \
    && rm -r /var/lib/apt/lists/* \
    && pip install --no-cache-dir /wheels/*.whl \
    && useradd --create-home tallymark \
    && install -d -o tallymark -m 700 /data
USER tallymark
WORKDIR /home/tallymark
ENV TALLYMARK_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
# A first build or a migration can be slow. The first answer ends the wait.
HEALTHCHECK --start-period=1h --interval=10s --timeout=10s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["tallymark"]
CMD ["serve", "--host", "0.0.0.0"]
