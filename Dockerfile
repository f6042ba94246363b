FROM python:3.13-slim AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /wheels /source

FROM python:3.13-slim
COPY --from=wheel /wheels /wheels
RUN pip install --no-cache-dir /wheels/*.whl \
    && useradd --create-home tallymark \
    && install -d -o tallymark -m 700 /data
USER tallymark
WORKDIR /home/tallymark
ENV TALLYMARK_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=120s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["tallymark"]
CMD ["serve", "--host", "0.0.0.0"]
