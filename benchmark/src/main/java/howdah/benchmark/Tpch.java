package howdah.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** TPC-H's tables as CSV files, and its queries, from Trino's generator. */
record Tpch(int scale) {
  static final List<TpchTable<?>> TABLES = TpchTable.getTables();

  /** It is made once. */
  Path file(TpchTable<?> table) throws IOException {
    Path file =
        Files.createDirectories(Data.FOLDER.resolve("tpch-" + scale))
            .resolve(table.getTableName() + ".csv");
    if (!Files.exists(file)) {
      Path draft = Data.FOLDER.resolve("draft");
      try (Writer out = Files.newBufferedWriter(draft)) {
        out.write(
            table.getColumns().stream()
                .map(TpchColumn::getColumnName)
                .collect(joining("|", "", "\n")));
        for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
          String line = row.toLine();
          out.append(line, 0, line.length() - 1).append('\n');
        }
      }
      Files.move(draft, file);
    }
    return file;
  }

  /** The table's columns with their types in SQL, which Howdah finds out for itself. */
  static String columns(TpchTable<?> table) {
    return table.getColumns().stream()
        .map(column -> column.getColumnName() + " " + typeOf(column))
        .collect(joining(", "));
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "bigint";
      case INTEGER -> "int";
      case DATE -> "date";
      case DOUBLE -> "decimal(15, 2)";
      case VARCHAR -> "string";
    };
  }

  /** As one statement on one line, which all three engines are given. */
  String query(int number) throws IOException {
    return IOUtils.resourceToString("/io/trino/tpch/queries/q" + number + ".sql", UTF_8)
        .replaceAll("--.*", "")
        // TPC-H divides this fraction of query 11 by the scale.
        .replace(
            "0.0001", new BigDecimal("0.0001").divide(BigDecimal.valueOf(scale)).toPlainString())
        .replaceFirst("(?s)CREATE OR REPLACE VIEW revenue AS(.*?);", "WITH revenue AS ($1)")
        .replaceAll("date\\(('.*?')\\)", "date $1")
        .replaceAll("decimal '(.*?)'", "$1")
        .replaceAll("[\\s;]+", " ");
  }
}
