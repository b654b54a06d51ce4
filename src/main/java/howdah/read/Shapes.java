package howdah.read;

import howdah.error.HowdahException;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.ReadingMemory;
import howdah.read.input.SourceFile;
import howdah.read.line.Shape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Finds the {@link Shape} of each CSV file, and limits the memory that they take together. */
final class Shapes {
  /** The cap on column names kept. A header equal to the previous file's is not counted. */
  private static final int MOST_NAMES = 100_000;

  private static final int MOST_NAME_CHARS = 10_000_000;

  /** The cap on columns summed over files, as each keeps its own decimal mark and date order. */
  private static final int MOST_COLUMNS = 1_000_000;

  private static final int BYTES_PER_NAME = 1 << 10;
  private static final int BYTES_PER_COLUMN = 80;
  private static final int BYTES_PER_FILE = 800;

  private Shapes() {}

  static List<Shape> of(List<SourceFile> sources, ReadOptions options, ReadLimits limits)
      throws IOException {
    List<Shape> shapes = new ArrayList<>();
    Shape previous = null;
    long names = 0;
    long namesLength = 0;
    long columns = 0;
    for (SourceFile source : sources) {
      Shape shape = Shape.of(source, options, limits, previous);
      shapes.add(shape);
      columns += shape.names().size();
      if (previous == null || !shape.names().equals(previous.names())) {
        names += shape.names().size();
        namesLength += shape.names().stream().mapToInt(String::length).sum();
      }
      if (names > MOST_NAMES || namesLength > MOST_NAME_CHARS || columns > MOST_COLUMNS) {
        throw HowdahException.overLimit(
            "file",
            "together, the files are over the limit of %d columns, or their differing headers over that of %d names or %d characters. Put them into fewer files."
                .formatted(MOST_COLUMNS, MOST_NAMES, MOST_NAME_CHARS));
      }
      limits
          .memory()
          .expect(
              ReadingMemory.Use.COLUMNS,
              BYTES_PER_NAME * names
                  + Character.BYTES * namesLength
                  + BYTES_PER_COLUMN * columns
                  + (long) BYTES_PER_FILE * shapes.size());
      previous = shape;
    }
    return shapes;
  }
}
