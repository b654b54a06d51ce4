package howdah.dataset.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.Type;
import howdah.testing.Cells;
import howdah.web.Spelled;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Converts files held in memory. Options are written as in a query. */
record Read(Conversion conversion, List<List<String>> rows, List<List<String>> rejects) {
  static final ReadLimits LIMITS = new ReadLimits(64 << 20, 1 << 20, 2000);

  static Read csv(String content, String... options) {
    return files(List.of(content.getBytes(UTF_8)), options);
  }

  static Read files(List<byte[]> contents, String... options) {
    Map<String, List<String>> given = new HashMap<>();
    Stream.of(options)
        .map(each -> each.split("=", 2))
        .forEach(each -> given.computeIfAbsent(each[0], any -> new ArrayList<>()).add(each[1]));
    Function<String, Optional<String>> one =
        name -> given.getOrDefault(name, List.of()).stream().findFirst();
    ReadOptions parsed =
        new ReadOptions(
            one.apply("format").map(Format::fromString).orElse(Format.CSV),
            one.apply("delimiter").map(text -> text.charAt(0)).orElse(null),
            one.apply("skipRows").map(Integer::valueOf).orElse(null),
            one.apply("header").map(Boolean::valueOf).orElse(null),
            given.getOrDefault("column", List.of()),
            given.getOrDefault("type", List.of()).stream()
                .map(each -> each.split(":", 2))
                .map(each -> new ReadOptions.GivenType(each[0], Spelled.parse(Type.class, each[1])))
                .toList(),
            given.getOrDefault("nullValue", List.of()),
            one.apply("decimal").map(ReadOptions.DecimalMark::fromString).orElse(null),
            one.apply("dateOrder").map(ReadOptions.DateOrder::fromString).orElse(null),
            one.apply("trim").map(Boolean::valueOf).orElse(true),
            one.apply("onBadRow")
                .map(ReadOptions.OnBadRow::fromString)
                .orElse(ReadOptions.OnBadRow.FAIL));
    List<SourceFile> files = new ArrayList<>();
    for (byte[] content : contents) {
      files.add(
          new SourceFile(
              "file" + files.size(),
              one.apply("encoding").map(Charset::forName).orElse(null),
              () -> new ByteArrayInputStream(content)));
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
          public void writeRow(Bytes row) {
            rows.add(Cells.of(new Row().parse(row)));
          }

          @Override
          public void writeReject(Bytes row) {
            rejects.add(Cells.of(new Row().parse(row)));
          }
        };
    try {
      return new Read(Converter.convert(files, parsed, LIMITS, memory), rows, rejects);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each column as {@code name:type}, with a question mark if it is unclear. */
  String schema() {
    return conversion.columns().stream()
        .map(
            each ->
                each.name()
                    + ":"
                    + each.shownType().spelling()
                    + (each.unclear() == null ? "" : "?"))
        .collect(joining(" "));
  }

  /** Cells with bars between, and rows with slashes. */
  String table() {
    return rows.stream().map(row -> String.join("|", row)).collect(joining(" / "));
  }
}
