package howdah.read.column;

import howdah.engine.spelling.DatePattern;
import howdah.engine.spelling.TimeText;
import howdah.error.Remedy;
import howdah.format.cell.Kind;
import howdah.read.input.Question;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Suggests a {@code datePattern} for spellings that are in wide use, but not read unasked. */
final class DatePatterns {
  private static final int MOST_SUGGESTED = 2;
  private static final int LONGEST_VALUE = 64;
  private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d,]*+\\.?[\\d,]*+");
  private static final Map<String, DatePattern> KNOWN = new LinkedHashMap<>();

  static {
    Stream<String> timestamps =
        Stream.of(
            "dd/MMM/yyyy:HH:mm:ss Z",
            "dd/MMM/yyyy:HH:mm:ss",
            "'['dd/MMM/yyyy:HH:mm:ss Z']'",
            "h:mm a - d MMM yyyy",
            "yyyy'年'M'月'd'日' H'時'mm'分'[ss'秒']",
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
            "yyyy-MM-dd HH:mmXXX",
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
                "yyyy'년' M'월' d'일'",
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
    return patternsThatRead(column.examples(kinds))
        .map(known -> Remedy.of("datePattern", column.name + ":" + known.getKey()))
        .map(remedy -> nullValues.isEmpty() ? remedy : remedy.and("nullValue", nullValues))
        .toList();
  }

  static Question addTo(Question question, List<Remedy> patterns, @Nullable String loss) {
    Question answered = question;
    for (Remedy pattern : patterns) {
      answered = answered.answer("to read it by a pattern", pattern, loss);
    }
    return answered;
  }

  /** Patterns that read {@code value}, each with its own type, which replaces the given one. */
  static List<Remedy> remediesWithType(String column, String value) {
    return patternsThatRead(List.of(value))
        .map(
            known ->
                Remedy.type(column, known.getValue().type())
                    .and("datePattern", column + ":" + known.getKey()))
        .toList();
  }

  private static Stream<Map.Entry<String, DatePattern>> patternsThatRead(List<String> values) {
    String first = values.isEmpty() ? "" : values.get(0);
    // This spares ordinary columns of numbers the attempts.
    if (first.length() > LONGEST_VALUE
        || (NUMBER.matcher(first).matches() && !first.matches("(19|20)\\d{6}(\\d{6})?"))) {
      return Stream.empty();
    }
    TimeText time = new TimeText();
    return KNOWN.entrySet().stream()
        .filter(known -> values.stream().allMatch(value -> known.getValue().read(value, time)))
        .limit(MOST_SUGGESTED);
  }
}
