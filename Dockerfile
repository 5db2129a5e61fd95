FROM python:3.12-slim
WORKDIR /src
COPY . .
# For word cards: emoji, Chinese, Japanese and Korean, and the shaping of joined-up scripts.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-color-emoji fonts-noto-cjk libfribidi0 \
    && rm -r /var/lib/apt/lists
RUN pip install --no-cache-dir -c constraints.txt '.[postgres,voice]' \
    && useradd --system --uid 10001 bingohall \
    && install -d -m 700 -o bingohall /data
USER bingohall
WORKDIR /data
VOLUME /data
ENV BINGOHALL_DATABASE_URL=sqlite+aiosqlite:////data/hall.db
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["bingohall", "status"]
ENTRYPOINT ["bingohall"]
CMD ["run"]
