# From the top of the repository: docker build --file docker/Dockerfile --tag croupier .
FROM python:3.13-slim AS build
COPY . /source
# py-rattler only downloads the embedded servers, and a container is given real ones.
RUN python -m venv /opt/croupier \
    && /opt/croupier/bin/pip install --no-cache-dir --constraint /source/requirements.txt /source \
    && /opt/croupier/bin/pip uninstall --yes py-rattler pip

FROM python:3.13-slim
COPY --from=build /opt/croupier /opt/croupier
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --no-create-home croupier && install -d -o croupier /var/lib/croupier/archive
ENV PATH=/opt/croupier/bin:$PATH
USER 10001
EXPOSE 8000
ENTRYPOINT ["croupier"]
CMD ["serve", "--host=0.0.0.0"]
