package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import howdah.dataset.TestOptions;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.format.file.DataFile;
import howdah.format.file.OpenFile;
import howdah.format.row.PartitionCells;
import howdah.format.row.RowFormat;
import howdah.read.archive.Workbook;
import howdah.read.archive.Zip;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadingMemory;
import howdah.read.input.SourceFile;
import howdah.testing.Cells;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** Converts files held in memory. Options are written as in a query. */
public record Read(Conversion conversion, List<List<String>> rows, List<List<String>> rejects) {
  static final ReadLimits LIMITS =
      new ReadLimits(64 << 20, 1 << 20, 2000, new ReadingMemory(bytes -> {}));

  public static Read csv(String content, String... options) {
    return files(List.of(content.getBytes(UTF_8)), options);
  }

  static Read files(List<byte[]> contents, String... options) {
    return files(contents, List.of(options));
  }

  static Read files(List<byte[]> contents, List<String> options) {
    return files(contents, options, null);
  }

  /** With tasks, unless they are null. */
  static Read files(List<byte[]> contents, List<String> options, MemoryTasks tasks) {
    TestOptions given = new TestOptions(options);
    List<SourceFile> files = new ArrayList<>();
    for (byte[] content : contents) {
      files.add(
          given.readOptions().format() == FileFormat.XLSX
              ? sheetOf(content)
              : SourceFile.inMemory("file" + files.size(), content, given.charset()));
    }
    List<List<String>> rows = new ArrayList<>();
    List<List<String>> rejects = new ArrayList<>();
    Destination memory =
        new Destination() {
          @Override
          public void restart() {
            rows.clear();
            rejects.clear();
          }

          @Override
          public void writeRows(Batch batch) {
            rows.addAll(Cells.of(batch));
          }

          @Override
          public void writeReject(List<String> cells) {
            rejects.add(cells);
          }
        };
    try {
      return new Read(
          Converter.convert(
              files,
              given.readOptions(),
              LIMITS,
              memory,
              tasks == null ? null : tasks.writingTo(memory)),
          rows,
          rejects);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static SourceFile sheetOf(byte[] workbook) {
    try {
      Path file = Files.write(Files.createTempFile("book", ".xlsx"), workbook);
      DataFile stored = new DataFile("book", file.toString(), 0, workbook.length, DataFile.OWN);
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      try (OpenFile opened =
              stored.open(FileSystem.getLocal(new Configuration(false)).getRawFileSystem());
          Zip zip = new Zip(opened, LIMITS)) {
        new Workbook(zip, LIMITS).sheet(null).writeTo(text);
      } finally {
        Files.delete(file);
      }
      SourceFile lines = SourceFile.inMemory("book", text.toByteArray(), UTF_8);
      return new SourceFile(
          lines.stored(), lines.bytes(), UTF_8, false, PartitionCells.NONE, "Data");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each column as {@code name:type}, with a question mark if it is unclear. */
  String schema() {
    return conversion.columns().stream()
        .map(each -> each.name() + ":" + each.shownType() + (each.unclear() == null ? "" : "?"))
        .collect(joining(" "));
  }

  /** The first file's skipped lines, each as its first line, their count and the reason. */
  String skipped() {
    return conversion.readings().get(0).skipped().stream()
        .map(each -> each.line() + "+" + each.lines() + " " + each.reason())
        .collect(joining(", "));
  }

  public String inRowFormat() {
    Bytes text = new Bytes();
    for (List<String> row : rows) {
      row.forEach(
          cell ->
              RowFormat.appendCell(
                  text, cell == null ? new Value().setNull() : new Value().setText(cell)));
      RowFormat.endRow(text);
    }
    return new String(text.toArray(), UTF_8);
  }

  /** Cells with bars between, and rows with slashes. */
  String table() {
    return rows.stream().map(row -> String.join("|", row)).collect(joining(" / "));
  }
}
