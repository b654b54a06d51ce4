package howdah.read;

import howdah.testing.Dice;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * A column of one kind of value, in one of the ways that people and programs spell it.
 *
 * @param values gives a value, as it is written and as the row format holds it
 * @param missing how a missing value may be written
 */
record RandomColumn(Supplier<Spelled> values, List<String> missing, boolean adds) {
  record Spelled(String written, String meant) {}

  private static final List<String> MARKERS = List.of("", "", "NA", "NULL", "n/a", "\\N");
  private static final List<String> EMPTY = List.of("");

  /** One file's habits, which all its columns share. */
  record Habits(boolean decimalComma, String datePattern) {
    static Habits of(Dice dice) {
      return new Habits(
          dice.oneIn(3),
          dice.pick(
              "uuuu-MM-dd",
              "uuuu-MM-dd",
              "uuuu/MM/dd",
              "dd/MM/uuuu",
              "M/d/uuuu",
              "d.M.uuuu",
              "d MMM uuuu",
              "MMM d, uuuu",
              "EEEE, MMMM d, uuuu",
              "EEE, dd-MMM-uuuu",
              dice.pick("M/d/uu", "dd.MM.uu", "d-MMM-uu")));
    }
  }

  static RandomColumn any(Dice dice, Habits habits) {
    return switch (dice.below(8)) {
      case 0 -> text(dice);
      case 1 -> code(dice);
      case 2 -> moment(dice, habits);
      case 3 -> dice.oneIn(2) ? clock(dice) : truth(dice);
      default -> number(dice, habits);
    };
  }

  static RandomColumn text(Dice dice) {
    Supplier<String> word =
        () ->
            dice.pick(
                "Ash",
                "Köln",
                "Elm Park",
                "O'Neil",
                "Smith, J",
                "5\" Nail",
                "Жук",
                "Oak; Yew",
                "Fir");
    return asWritten(() -> word.get() + dice.pick("", "", " Ltd", " East", " & Son"));
  }

  private static RandomColumn code(Dice dice) {
    String form =
        dice.pick(
            "0####", "+44 20 7### ####", "(555) 1##-####", "SKU-###", "10.#.#.1#", "1# Elm Street");
    return asWritten(
        () -> {
          StringBuilder code = new StringBuilder();
          form.chars()
              .forEach(c -> code.append(c == '#' ? (char) ('0' + dice.below(10)) : (char) c));
          return code.toString();
        });
  }

  private static RandomColumn asWritten(Supplier<String> text) {
    return new RandomColumn(
        () -> {
          String value = text.get();
          return new Spelled(value, value);
        },
        EMPTY,
        false);
  }

  private static RandomColumn truth(Dice dice) {
    return new RandomColumn(
        () -> {
          String value = dice.pick("true", "false", "TRUE", "False");
          return new Spelled(value, value.toLowerCase(Locale.ROOT));
        },
        MARKERS,
        false);
  }

  static RandomColumn number(Dice dice, Habits habits) {
    int places = dice.pick(List.of(0, 0, 1, 2, 2, 3));
    int bound = dice.pick(List.of(100, 100_000, 1_000_000_000));
    String grouping = dice.pick("", "", habits.decimalComma() ? "." : ",", "\u00A0", "'");
    String unit =
        dice.pick(
            "#",
            "#",
            "#",
            "#",
            "$#",
            "# €",
            "#%",
            "# SEK",
            (places == 2 && dice.oneIn(2)) ? "R#" : "# kg");
    String negative = dice.pick("", "", "-#", "−#", "(#)", "#-", "- #");
    List<String> missing =
        dice.oneIn(8) ? List.of(dice.pick("ND", "-", "<LOD", "sealed")) : MARKERS;
    return new RandomColumn(
        () -> {
          BigDecimal size = BigDecimal.valueOf(1L + dice.below(bound), places);
          boolean below =
              !negative.isEmpty() && !unit.contains("kg") && !unit.contains("R") && dice.oneIn(4);
          String written = unit.replace("#", spell(size, grouping, habits));
          return below
              ? new Spelled(negative.replace("#", written), Dice.plain(size.negate()))
              : new Spelled(written, Dice.plain(size));
        },
        missing,
        true);
  }

  static String spell(BigDecimal number, String grouping, Habits habits) {
    String[] parts = number.toPlainString().split("\\.", 2);
    String whole = parts[0].replaceAll("(?<=\\d)(?=(\\d{3})+$)", grouping);
    return parts.length == 1 ? whole : whole + (habits.decimalComma() ? "," : ".") + parts[1];
  }

  private static RandomColumn clock(Dice dice) {
    DateTimeFormatter format = format(dice.pick("H:mm:ss", "HH:mm:ss", "h:mm:ss a"));
    return new RandomColumn(
        () -> {
          LocalDateTime moment = someMoment(dice);
          return new Spelled(format.format(moment), format("HH:mm:ss").format(moment));
        },
        MARKERS,
        false);
  }

  private static RandomColumn moment(Dice dice, Habits habits) {
    String clock = dice.pick("", "", " H:mm:ss", "'T'HH:mm:ss", ", h:mm:ss a");
    String zone = clock.isEmpty() ? "" : dice.pick("", "", " XXX", "xxx", " Z");
    DateTimeFormatter format = format(habits.datePattern() + clock + zone);
    DateTimeFormatter meant = format(clock.isEmpty() ? "uuuu-MM-dd" : "uuuu-MM-dd'T'HH:mm:ss");
    return new RandomColumn(
        () -> {
          OffsetDateTime moment =
              someMoment(dice).atOffset(ZoneOffset.ofHours(zone.isEmpty() ? 0 : dice.below(9) - 4));
          return new Spelled(
              format.format(moment), meant.format(moment.withOffsetSameInstant(ZoneOffset.UTC)));
        },
        MARKERS,
        false);
  }

  private static LocalDateTime someMoment(Dice dice) {
    return LocalDateTime.of(1990, 1, 1, 0, 0).plusSeconds(dice.below(1_200_000_000));
  }

  private static DateTimeFormatter format(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US);
  }
}
