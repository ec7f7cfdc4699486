package dev.hashring.cli.input;

/** One key a line. Every character counts, spaces too; only empty lines are passed over. */
record LineKeys(Lines lines) implements Keys {
    @Override
    public boolean next() {
        while (lines.next()) {
            if (lines.length() > 0) {
                return true;
            }
        }
        return false;
    }

    @Override
    public byte[] bytes() {
        return lines.bytes();
    }

    @Override
    public int offset() {
        return lines.offset();
    }

    @Override
    public int length() {
        return lines.length();
    }

    @Override
    public long size() {
        return 0;
    }

    @Override
    public String file() {
        return lines.file();
    }

    @Override
    public long line() {
        return lines.number();
    }

    @Override
    public void close() {
        lines.close();
    }
}
