FROM python:3.12-slim
WORKDIR /src
COPY . .
RUN pip install --no-cache-dir -c constraints.txt '.[postgres]' \
    && useradd --system --uid 10001 bingohall \
    && install -d -o bingohall /data
USER bingohall
WORKDIR /data
VOLUME /data
ENV BINGOHALL_DATABASE_URL=sqlite+aiosqlite:////data/hall.db
HEALTHCHECK --interval=60s --timeout=20s --start-period=60s CMD ["bingohall", "status"]
ENTRYPOINT ["bingohall"]
CMD ["run"]
