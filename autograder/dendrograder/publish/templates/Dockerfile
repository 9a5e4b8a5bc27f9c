FROM @BASE@
COPY requirements.txt /tmp/
# The libraries are a layer of their own, which a new version of the kit can use again.
RUN python3 -m venv /opt/dendrolab \
    && /opt/dendrolab/bin/pip install --quiet --no-cache-dir -r /tmp/requirements.txt \
    && /opt/dendrolab/bin/python -c "import matplotlib.font_manager" \
    && useradd --system --no-create-home dendrolab-student
# Student code may read the environment, so only the student's side of the kit goes there.
COPY public /opt/public
COPY private /grader
RUN mv /opt/public/dendrolab /opt/dendrolab/lib/python3*/site-packages/ \
    && /opt/dendrolab/bin/python -m compileall -q /opt/dendrolab/lib/python3*/site-packages/dendrolab /grader \
    && chmod -R a+rX /opt/dendrolab/lib/python3*/site-packages/dendrolab \
    && chmod go= /grader
ENV PYTHONPATH=/grader OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1
CMD ["/opt/dendrolab/bin/python", "-m", "dendrograder.commands.in_container"]
