worker: : "${BEANKEEPER_STATE_DIR:?set it to a directory on a disk that outlives a restart, or every game will be lost}" && exec python -m bot run
