FROM python:3.11-slim
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 HEADTABLE_DATA=/data
COPY . /source
RUN pip install --constraint /source/constraints.txt /source \
    && useradd --system --uid 10001 headtable \
    && install --directory --owner headtable --mode 700 /data
USER headtable
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["headtable", "serve", "--host", "0.0.0.0", "--no-sample"]
