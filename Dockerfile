FROM python:3.12-slim

# Java is for HermiT. Leave it out if the built-in reasoner is enough.
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jre-headless \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source

RUN useradd --create-home ontoquiz && install -d -m 700 -o ontoquiz /data
USER ontoquiz
WORKDIR /home/ontoquiz
# Compiles the table of English words, which each container would otherwise do on first use.
RUN python -c "from questions.generation.words.lexicon import entry; entry('word')"
ENV ONTOQUIZ_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["ontoquiz", "serve", "--host", "0.0.0.0"]
