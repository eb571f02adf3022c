# One image for all four services. Build it from the project's root.
FROM python:3.12-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends espeak-ng libasound2 libatomic1 \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /source/
COPY services /source/services
COPY shared /source/shared
# Piper, the better voice, is GPL. To leave it out: --build-arg EXTRAS=
ARG EXTRAS="[piper]"
RUN pip install --no-cache-dir --prefer-binary "/source${EXTRAS}"

COPY deploy/check.py /settings/
RUN useradd --create-home sleighbell && install -d -o sleighbell /data /cache
USER sleighbell
ENV SLEIGHBELL_DATA_DIR=/data SLEIGHBELL_CACHE_DIR=/cache

EXPOSE 1225 1226
CMD ["sleighbell", "--help"]
