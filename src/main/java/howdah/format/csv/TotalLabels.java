package howdah.format.csv;

import howdah.engine.spelling.Characters;
import java.util.regex.Pattern;

/** The words with which people label the rows that sum up a table. */
public final class TotalLabels {
  private static final int LONGEST = 60;
  private static final String TOTAL =
      "(?:totals?|totale[ns]?|totaal|totalt|totaux|totali|gesamt|gesamtsumme|gesamtergebnis|insgesamt|summe|summa"
          + "|razem|celkem|toplam|yhteens\u00E4|i alt|\u0438\u0442\u043E\u0433\u043E|\u0432\u0441\u0435\u0433\u043E"
          + "|\u5408\u8A08|\u5408\u8BA1|\u7DCF\u8A08|\u603B\u8BA1|\uD569\uACC4)";
  private static final String PART = "(?:sub-? ?totals?|zwischensumme|sous-total|\u5C0F\u8A08)";
  private static final Pattern ANY_TOTAL =
      compile(
          "\\W*(?:sum|(?:"
              + TOTAL
              + "|"
              + PART
              + "|sum of)(?:\\W.*)?|.*\\W(?:"
              + TOTAL
              + "|"
              + PART
              + "))\\W*");
  private static final Pattern SUBTOTAL =
      compile(
          "\\W*(?:"
              + PART
              + "(?:\\W.*)?|total (?:for|of) .*|.*\\w (?:"
              + TOTAL
              + "|"
              + PART
              + "))\\W*");
  private static final Pattern FIRST_WORD = compile(TOTAL + "\\W");
  private static final Pattern STATISTIC =
      compile("(?:average|avg|mean|median|count|min|minimum|max|maximum|std ?dev)\\W*");

  private static final Pattern SUMMARY =
      compile(
          "(?:average|avg|mean|median|minimum|maximum|(?:record|row) count|number of (?:records|rows)|(?:opening|closing|ending) balance|(?:generated|exported|printed) (?:by|on|at))\\W*");
  private static final Pattern NAME = Pattern.compile("(?s)Total \\p{Lu}\\p{Ll}.*");
  private static final Pattern WHOLE = compile("all(?:\\W.*)?|alle|overall|world|combined");

  private TotalLabels() {}

  private static Pattern compile(String expression) {
    return Pattern.compile(
        expression, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS | Pattern.DOTALL);
  }

  /** A row's label is its first cell that has a letter. It is empty if no cell has one. */
  public static String of(CsvRecord record) {
    int position = positionIn(record);
    return position < 0 ? "" : record.cell(position, LONGEST + 1).trim();
  }

  /** Which cell is the label, or -1. */
  public static int positionIn(CsvRecord record) {
    for (int cell = 0, filled = record.filled(); cell < filled; cell++) {
      for (int at = record.start(cell); at < record.end(cell); at++) {
        if (Characters.isLetter(record.chars()[at])) {
          return cell;
        }
      }
    }
    return -1;
  }

  /** Such as {@code All regions}, which may label totals but as often labels a row of its own. */
  public static boolean meansAll(String text) {
    return text.length() <= LONGEST && WHOLE.matcher(text).matches();
  }

  /** Whether the text starts with a word such as {@code Total}, however long it goes on. */
  public static boolean startsAsTotal(String text) {
    return FIRST_WORD.matcher(text).lookingAt();
  }

  /** Such as {@code Total}, {@code TOTALS:}, {@code Total sales} and {@code Grand total}. */
  public static boolean isTotal(String text) {
    return text.length() <= LONGEST && ANY_TOTAL.matcher(text).matches();
  }

  /** Such as {@code Subtotal} and {@code East Total}, but not {@code Total}, a firm's name. */
  private static boolean isSubtotal(String text) {
    return text.length() <= LONGEST && SUBTOTAL.matcher(text).matches();
  }

  /** A plain {@code Total} also marks one in {@code totalsColumn}, which is -1 if there is none. */
  public static boolean marksSubtotal(CsvRecord record, int totalsColumn) {
    return isSubtotal(of(record))
        || (totalsColumn >= 0 && isTotal(record.cell(totalsColumn, LONGEST + 1).trim()));
  }

  /** Such as {@code Average} and {@code Closing balance}, but not {@code Max}, a first name. */
  public static boolean isSummary(String text) {
    return text.length() <= LONGEST && SUMMARY.matcher(text).matches();
  }

  /** Whether the label is {@code Total} and a capitalised word, as in {@code Total Recall}. */
  public static boolean mayBeAName(String text) {
    return NAME.matcher(text).matches();
  }

  public static boolean isStatistic(String text) {
    return text.length() <= LONGEST && STATISTIC.matcher(text).matches();
  }
}
