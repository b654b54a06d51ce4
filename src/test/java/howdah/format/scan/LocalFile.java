package howdah.format.scan;

import static java.util.stream.Collectors.joining;

import howdah.engine.pass.Scan;
import howdah.engine.value.Type;
import howdah.engine.vector.Batch;
import howdah.format.columnar.ReaderMemory;
import howdah.format.file.DataFile;
import howdah.format.file.OpenFile;
import howdah.testing.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A Parquet or ORC file on the local disk, read as a task reads one in HDFS. */
record LocalFile(ColumnarFormat format, Path path) {
  private static final int ROW_BYTES = 1 << 20;

  private static FileSystem files() throws IOException {
    return FileSystem.getLocal(new Configuration(false)).getRawFileSystem();
  }

  private DataFile data() throws IOException {
    return new DataFile(
        path.getFileName().toString(), path.toString(), 0, Files.size(path), DataFile.OWN);
  }

  Footer footer() throws IOException {
    try (OpenFile opened = data().open(files())) {
      return Footer.read(format, opened, new ReaderMemory(ROW_BYTES, bytes -> {}));
    }
  }

  String schema() throws IOException {
    Footer footer = footer();
    return IntStream.range(0, footer.names.size())
        .mapToObj(i -> footer.names.get(i) + ":" + footer.types.get(i).spelling())
        .collect(joining(" "));
  }

  /** From a row on, and in the spelling of the service's answers. */
  List<List<String>> rows(Scan scan, long firstRow) throws IOException {
    Footer footer = footer();
    List<List<String>> rows = new ArrayList<>();
    RowGroups whole =
        new RowGroups(
            data(),
            "",
            List.of(),
            0,
            footer.rows.length,
            LongStream.of(footer.rows).sum(),
            0,
            null);
    try (RowGroupsReader reader =
        new ColumnarScan(
                new ColumnarTable(
                    format, footer.names, footer.types, footer.names.size(), List.of(), true, null),
                scan,
                ROW_BYTES)
            .open(whole, firstRow, files(), ReaderMemory.ofATask(ROW_BYTES))) {
      for (Batch batch; (batch = reader.next(1000)) != null; ) {
        for (List<String> row : Cells.of(batch)) {
          List<String> cells = new ArrayList<>(row);
          for (int i = 0; i < cells.size(); i++) {
            cells.set(
                i,
                footer.types.get(i) == Type.TIMESTAMPTZ && cells.get(i) != null
                    ? cells.get(i) + "Z"
                    : cells.get(i));
          }
          rows.add(cells);
        }
      }
    }
    return rows;
  }

  List<List<String>> rows() throws IOException {
    return rows(Scan.WHOLE, 0);
  }
}
