package howdah.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.expression.Expression;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.testing.Cells;
import howdah.testing.Dice;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsonExtractTest {
  private static String extract(String json, String path) {
    Expression call =
        Expression.call(
            "json_extract",
            Expression.literal(json, Type.STRING),
            Expression.literal(path, Type.STRING));
    Value value = Cells.valueOf(call, Batch.ONE_ROW);
    return value.isNull() ? null : value.text();
  }

  /** The parser reads text of over 32 KiB in several buffers, and must still know its offsets. */
  @Property(seed = "1", tries = 100)
  void givesAnObjectAsItWasWrittenWhereverItLies(@ForAll Random random) {
    Dice dice = new Dice(random);
    String wanted = "{ \"n\" : 1.50, \"s\":[\"" + "x".repeat(dice.below(40_000)) + "\", {}] }";
    String json =
        "{\"before\": \""
            + "y".repeat(dice.below(40_000))
            + "\", \"a\":"
            + dice.pick("", " ", "\n")
            + "[0, "
            + wanted
            + "], \"b\": 12}";

    assertThat(extract(json, "$.a[1]")).isEqualTo(wanted);
    assertThat(extract(json, "$.a")).isEqualTo("[0, " + wanted + "]");
    assertThat(extract(json, "$.a[1].n")).isEqualTo("1.50");
    assertThat(extract(json, "$.b")).isEqualTo("12");
  }

  @Test
  void passesOverWhatPythonAndCarelessWritersLeave() {
    String json =
        "{\"a\": NaN, \"b\": -Infinity, \"c\": \"tab\there\", \"d\": [007,], \"e\": true, \"f\": broken";

    assertThat(Stream.of("a", "b", "c", "e", "f").map(key -> extract(json, "$." + key)))
        .containsExactly(null, null, "tab\there", "true", null);
  }

  @Test
  void refusesNestingThatWouldFillTheHeap() {
    assertThat(extract("[".repeat(50_000) + "]".repeat(50_000), "$[0]")).hasSize(99_998);
    assertThatThrownBy(() -> extract("[".repeat(200_000), "$[0]"))
        .hasMessageContaining("over the limit of 100000 levels");
  }
}
