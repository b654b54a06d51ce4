package howdah.dataset.read;

import howdah.web.Words;

/** A value that shows something about its column, and where it is. */
record Witness(SourceFile file, long line, String value) {
  private static final int LONGEST = 200;

  static Witness of(SourceFile file, Records record, int cell) {
    return new Witness(
        file,
        record.line(),
        new String(
            record.chars(),
            record.start(cell),
            Math.min(LONGEST, record.end(cell) - record.start(cell))));
  }

  @Override
  public String toString() {
    return Words.quote(value) + " (" + file.at(line) + ")";
  }
}
