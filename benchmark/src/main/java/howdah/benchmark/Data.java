package howdah.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Seeded files, made once and kept under {@code benchmark/target}. */
final class Data {
  static final long MIB = 1 << 20;
  static final long GIB = 1 << 30;
  static final Path FOLDER = Path.of("benchmark/target/data").toAbsolutePath();
  private static final int VOCABULARY = 200_000;
  static final int WORDS_IN_A_LINE = 12;

  static final String EVENT_COLUMNS =
      "id bigint, day date, visitor bigint, visit string, country string, kind string, url string, agent string, payload string, note string, amount decimal(9, 2), "
          + IntStream.rangeClosed(1, 10).mapToObj(i -> "m" + i + " int").collect(joining(", "));

  private Data() {}

  /** Lines of twelve words, drawn from 200,000 by Zipf's law. Commoner words are shorter. */
  static Path words(long bytes) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    Set<String> distinct = new LinkedHashSet<>();
    while (distinct.size() < VOCABULARY) {
      int length = 2 + (int) Math.log10(distinct.size() + 1.0) + random.nextInt(5);
      distinct.add(
          random
              .ints(length, 'a', 'z' + 1)
              .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
              .toString());
    }
    String[] words = distinct.toArray(String[]::new);
    double[] shares =
        IntStream.rangeClosed(1, VOCABULARY).mapToDouble(rank -> 1.0 / rank).toArray();
    Arrays.parallelPrefix(shares, Double::sum);
    return make(
        "words-" + bytes + ".txt",
        "",
        bytes,
        Long.MAX_VALUE,
        (row, line) -> {
          for (int i = 0; i < WORDS_IN_A_LINE; i++) {
            int found = Arrays.binarySearch(shares, random.nextDouble(shares[VOCABULARY - 1]));
            line.append(i == 0 ? "" : " ").append(words[found < 0 ? -found - 1 : found]);
          }
        });
  }

  /** Sales in a thousand stores. */
  static Path sales(long bytes) throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    return make(
        "sales-" + bytes + ".csv",
        "id,day,store,product,quantity,amount\n",
        bytes,
        Long.MAX_VALUE,
        (row, line) ->
            line.append(row)
                .append(',')
                .append(LocalDate.of(2024, 1, 1).plusDays(random.nextInt(730)))
                .append(",store-")
                .append(random.nextInt(1000))
                .append(",product-")
                .append(random.nextInt(50_000))
                .append(',')
                .append(1 + random.nextInt(500))
                .append(',')
                .append(BigDecimal.valueOf(random.nextInt(10_000_000), 2)));
  }

  /** One group, {@code g}, in which {@code v} takes each value from 0 once, out of order. */
  static Path keys(long rows) throws IOException {
    return make(
        "keys-" + rows + ".csv",
        "g,v\n",
        Long.MAX_VALUE,
        rows,
        (row, line) -> line.append("1,").append(row * 1_000_003 % rows));
  }

  /** A wide table of a web shop's events. Most have a visit of their own. */
  static Path events(long rows) throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    Function<String, String> oneOf =
        choices -> {
          String[] all = choices.split(" ", -1);
          return all[random.nextInt(all.length)];
        };
    String words =
        "the order was late and I want a refund please call urgent thanks parcel broken again schön café fine good bad missing invoice";
    return make(
        "events-" + rows + ".csv",
        EVENT_COLUMNS.replaceAll(" \\w+(\\(.*?\\))?(,|$) ?", "$2") + "\n",
        Long.MAX_VALUE,
        rows,
        (row, line) -> {
          line.append(row)
              .append(',')
              .append(LocalDate.of(2025, 1, 1).plusDays(row * 365 / rows))
              .append(',')
              .append(random.nextLong(rows / 5 + 1))
              .append(",s")
              .append(Long.toHexString(random.nextLong(rows * 2) * 0x9E3779B97F4A7C15L))
              .append(',')
              .append(oneOf.apply("de fr us us us br in jp no ke mx au"))
              .append(',')
              .append(oneOf.apply("view view view click cart buy"))
              .append(",https://shop.example/")
              .append(oneOf.apply("garden toys books tools food"))
              .append("/item/")
              .append(random.nextInt(900_000))
              .append("?ref=")
              .append(oneOf.apply("mail search ad"))
              .append(",Browser/")
              .append(random.nextInt(40))
              .append(".0 (")
              .append(oneOf.apply("Linux Android Windows iPhone"))
              .append(')')
              .append(",\"{\"\"plan\"\":\"\"")
              .append(oneOf.apply("free team pro"))
              .append("\"\",\"\"cart\"\":{\"\"items\"\":")
              .append(random.nextInt(9))
              .append("}}\",note");
          for (int left = random.nextInt(40); left > 0; left--) {
            line.append(' ').append(oneOf.apply(words));
          }
          line.append(',')
              .append(random.nextInt(4) == 0 ? "" : BigDecimal.valueOf(random.nextInt(100_000), 2));
          for (int measure = 1; measure <= 10; measure++) {
            line.append(',').append(random.nextInt(1 << (2 * measure)));
          }
        });
  }

  private static Path make(
      String name, String header, long bytes, long rows, BiConsumer<Long, StringBuilder> lines)
      throws IOException {
    Path file = Files.createDirectories(FOLDER).resolve(name);
    if (!Files.exists(file)) {
      Path draft = FOLDER.resolve("draft");
      try (Writer out = Files.newBufferedWriter(draft)) {
        out.write(header);
        StringBuilder line = new StringBuilder();
        for (long row = 0, written = 0;
            row < rows && written < bytes;
            row++, written += line.length()) {
          line.setLength(0);
          lines.accept(row, line);
          out.append(line.append('\n'));
        }
      }
      Files.move(draft, file);
    }
    return file;
  }
}
