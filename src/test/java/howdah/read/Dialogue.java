package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Remedy;
import howdah.storage.Column;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * An upload by a patient user, who follows Howdah's own remedies when it asks.
 *
 * @param read null if the upload was refused
 * @param question the refusal's or the first unclear column's; null if nothing was asked
 */
@SuppressWarnings("ArrayRecordComponent") // Dialogues are never compared.
record Dialogue(
    byte[] file, List<String> options, Read read, String question, List<Remedy> remedies) {
  private static final int REMEDIES_TRIED = 4;

  static Dialogue start(String file, String... options) {
    return start(file.getBytes(UTF_8), List.of(options));
  }

  static Dialogue start(byte[] file, List<String> options) {
    try {
      Read read = Read.files(List.of(file), options);
      Optional<Column> unclear =
          read.conversion().columns().stream().filter(each -> each.unclear() != null).findFirst();
      return new Dialogue(
          file,
          options,
          read,
          unclear.map(Column::unclear).orElse(null),
          unclear.map(Column::remedies).orElse(List.of()));
    } catch (HowdahException refusal) {
      assertThat(refusal.failure().code())
          .as(refusal.getMessage())
          .isEqualTo(ErrorCode.UNREADABLE_FILE);
      return new Dialogue(file, options, null, refusal.getMessage(), refusal.failure().remedies());
    }
  }

  boolean asks() {
    return question != null;
  }

  Dialogue follow(Remedy remedy) {
    boolean renames = remedy.options().containsKey("column");
    Stream<String> kept = options.stream().filter(each -> !(renames && each.startsWith("column=")));
    return start(file, Stream.concat(kept, remedy.parameters().stream()).toList());
  }

  /** Whether the first few remedies lead to such a reading within so many questions. */
  boolean leadsTo(Predicate<Read> wanted, int questions) {
    if (!asks()) {
      return wanted.test(read);
    }
    return questions > 0
        && remedies.stream()
            .limit(REMEDIES_TRIED)
            .anyMatch(remedy -> follow(remedy).leadsTo(wanted, questions - 1));
  }

  /** Where it ends for a user who always takes the first remedy. No question may come twice. */
  Dialogue byFirstRemedies() {
    Set<String> asked = new HashSet<>();
    Dialogue latest = this;
    while (latest.asks() && latest.remedies != null && !latest.remedies.isEmpty()) {
      assertThat(asked.add(latest.question)).as("a circle: %s", latest.options).isTrue();
      latest = latest.follow(latest.remedies.get(0));
    }
    return latest;
  }

  /** There are remedies, and each gives rows, or another question that has remedies in its turn. */
  void assertEveryRemedyWorks() {
    assertThat(remedies).as(question).isNotEmpty();
    for (Remedy remedy : remedies) {
      Dialogue next = follow(remedy);
      String context = remedy.inWords() + " after " + question;
      if (next.read == null) {
        assertThat(next.remedies).as("%s gave %s", context, next.question).isNotEmpty();
      } else {
        assertThat(next.read.rows()).as(context).isNotEmpty();
      }
    }
  }
}
