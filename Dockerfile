FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PLANTLEAGUE_DATA=/data
WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system plantleague \
    && install -d -o plantleague /data

USER plantleague
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["plantleague", "serve", "--host", "0.0.0.0"]
