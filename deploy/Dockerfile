# Built from the top of the checkout, by deploy/compose.yaml. See docs/hosting.md.
FROM python:3.11-slim

# For the kit's PDF files. The fonts are for names in letters that our own lack.
RUN apt-get update && apt-get install -y --no-install-recommends chromium-headless-shell fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY pyproject.toml README.md /source/
COPY alembic /source/alembic
COPY app /source/app
COPY data /source/data
COPY docs /source/docs
RUN pip install --no-cache-dir --no-deps /source
RUN useradd --system --user-group street-capture && install -d -m 700 -o street-capture -g street-capture /data

USER street-capture
ENV STREET_CAPTURE_DATA_DIR=/data STREET_CAPTURE_PORT=8000 STREET_CAPTURE_PDF_SANDBOX=false
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health')"]
CMD ["street-capture", "serve"]
