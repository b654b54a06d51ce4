package howdah.task;

import howdah.engine.pass.MapStep;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import howdah.engine.row.RowReader;
import howdah.engine.row.RowSink;
import howdah.engine.shuffle.RowIndex;
import howdah.engine.value.Bytes;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/**
 * A stage's output on the local disk, for later stages of the same process. It counts as spilled.
 * Its files are written by one thread each, and cut into pieces that threads can share.
 */
final class LocalTable {
  /** So that threads can share a table, however large the input's splits are. */
  private static final long LARGEST_PIECE = 32 << 20;

  private static final int BUFFER = 64 << 10;

  private final Workspace workspace;
  private final NavigableMap<Integer, Writer> parts = new ConcurrentSkipListMap<>();

  /** Whole rows of one file. */
  static final class Piece {
    private final File file;
    private final long start;
    private final long length;

    private Piece(File file, long start, long length) {
      this.file = file;
      this.start = start;
      this.length = length;
    }

    /** Gives {@code step} the piece's rows, until they end or the step has had enough. */
    void read(MapStep step, Task task) throws IOException {
      try (FileInputStream in = new FileInputStream(file);
          RowReader rows = new RowReader(in, length)) {
        in.getChannel().position(start);
        for (Row row = rows.next(); row != null && !step.hasEnough(); row = rows.next()) {
          step.accept(row);
          task.showLife();
        }
      }
    }
  }

  LocalTable(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Starts a new part. Parts are read in the order of their numbers. */
  Writer write(int number) throws IOException {
    Writer part = new Writer();
    parts.put(number, part);
    return part;
  }

  List<Piece> pieces() {
    List<Piece> pieces = new ArrayList<>();
    parts.values().forEach(part -> pieces.addAll(part.pieces));
    return pieces;
  }

  long bytes() {
    return parts.values().stream().mapToLong(part -> part.bytes).sum();
  }

  long bytesInMemory() {
    return RowIndex.footprint(bytes(), parts.values().stream().mapToLong(part -> part.rows).sum());
  }

  void delete() throws IOException {
    for (Writer part : parts.values()) {
      Files.delete(part.file.toPath());
    }
    workspace.spilled(-bytes());
  }

  final class Writer implements RowSink, Closeable {
    private final File file = workspace.host.newFile();
    private final OutputStream out = Files.newOutputStream(file.toPath());
    private final Bytes buffer = new Bytes();
    private final List<Piece> pieces = new ArrayList<>();
    private final long pieceBytes =
        Math.min(
            LARGEST_PIECE,
            workspace.assignment.parallelism().splitBytesFor(workspace.assignment.inputBytes()));
    private long pieceStart;
    private long bytes;
    private long rows;

    private Writer() throws IOException {}

    @Override
    public void write(Bytes row) throws IOException {
      buffer.append(workspace.checkLength(row));
      bytes += row.length();
      rows++;
      if (bytes - pieceStart >= pieceBytes) {
        endPiece();
      }
      if (buffer.length() >= BUFFER) {
        flush();
      }
    }

    /** Call it after the last row. */
    void commit() throws IOException {
      if (bytes > pieceStart) {
        endPiece();
      }
      flush();
    }

    private void endPiece() {
      pieces.add(new Piece(file, pieceStart, bytes - pieceStart));
      pieceStart = bytes;
    }

    private void flush() throws IOException {
      workspace.spilled(buffer.length());
      out.write(buffer.array(), 0, buffer.length());
      buffer.clear();
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
