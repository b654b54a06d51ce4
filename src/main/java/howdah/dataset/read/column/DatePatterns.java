package howdah.dataset.read.column;

import howdah.mapreduce.cell.Kind;
import howdah.mapreduce.spelling.DatePattern;
import howdah.mapreduce.spelling.TimeText;
import howdah.web.Remedy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Suggests a {@code datePattern} for spellings that are in wide use, but not read unasked. */
final class DatePatterns {
  private static final int MOST_SUGGESTED = 2;
  private static final Map<String, DatePattern> KNOWN = new LinkedHashMap<>();

  static {
    Stream<String> timestamps =
        Stream.of(
            "dd/MMM/yyyy:HH:mm:ss Z",
            "dd/MMM/yyyy:HH:mm:ss",
            "EEE MMM ppd HH:mm:ss yyyy",
            "EEE MMM d HH:mm:ss yyyy",
            "EEE MMM d HH:mm:ss yyyy Z",
            "EEE MMM d HH:mm:ss Z yyyy",
            "EEE MMM d HH:mm:ss z yyyy",
            "ddMMMyyyy:HH:mm:ss",
            "dd-MMM-yy hh.mm.ss[.SSSSSS] a",
            "yyyyMMdd'T'HHmmssX",
            "yyyyMMdd['T'][ ][_]HHmmss",
            "yyyy-MM-dd['T'][ ][-][_]HH.mm.ss[.SSSSSS]",
            "yyyy-MM-dd['T'][ ][_]HH-mm-ss",
            "yyyy-MM-dd HH:mm:ss:SSS",
            "yyyy-MM-dd['T'][ ]HH",
            "d.M.yyyy H.mm[.ss]",
            "H:mm[:ss] d/M/yyyy",
            "H:mm[:ss] M/d/yyyy");
    Stream<String> days =
        Stream.of(
                "yyyyMMdd",
                "yyyy:MM:dd",
                "yyyy M d",
                "d M yyyy",
                "M d yyyy",
                "M.d.yyyy",
                "yy-MM-dd",
                "yy/MM/dd",
                "yy.MM.dd",
                "yyyy'年'M'月'd'日'")
            .flatMap(day -> Stream.of(day, day + " H:mm[:ss]"));
    Stream<String> others =
        Stream.of(
            "H:mm:ss:SSS",
            "H:m:s",
            "MMM[ ][-][/]yyyy",
            "MMMM[,] yyyy",
            "MMM[ ][-]yy",
            "yyyy[ ][-]MMM",
            "yyyy MMMM",
            "M[/][-]yyyy",
            "yyyy[/][-]M",
            "'Q'Q[ ][-][/]yyyy");
    Stream.of(timestamps, days, others)
        .flatMap(patterns -> patterns)
        .forEach(pattern -> KNOWN.put(pattern, new DatePattern(pattern)));
  }

  private DatePatterns() {}

  /** Patterns that read the first values of these kinds, with the other values made null. */
  static List<Remedy> remedies(ColumnEvidence column, Kind... kinds) {
    Kind[] others = ColumnEvidence.allBut(kinds);
    List<String> nullValues = column.nullValues(others);
    return remedies(column.name, column.examples(kinds)).stream()
        .map(remedy -> nullValues.isEmpty() ? remedy : remedy.and("nullValue", nullValues))
        .toList();
  }

  static List<Remedy> remedies(String column, List<String> values) {
    // A plain number is tried only if it has a year at its start, which spares most the attempts.
    if (values.isEmpty()
        || values.get(0).matches("(?!(19|20)\\d{6}(\\d{6})?$)[-+]?[\\d,]*\\.?[\\d,]*")) {
      return List.of();
    }
    TimeText time = new TimeText();
    return KNOWN.entrySet().stream()
        .filter(known -> values.stream().allMatch(value -> known.getValue().read(value, time)))
        .limit(MOST_SUGGESTED)
        .map(known -> Remedy.of("datePattern", column + ":" + known.getKey()))
        .toList();
  }
}
