package howdah.format.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FirstValuesTest {
  @Test
  void listsEachValueOnceTheEmptyOneToo() {
    FirstValues values = new FirstValues();

    for (String value : List.of("2", "", "22", "2", "")) {
      values.add(value.toCharArray(), 0, value.length());
    }

    assertThat(values.list()).containsExactly("2", "", "22");
  }
}
