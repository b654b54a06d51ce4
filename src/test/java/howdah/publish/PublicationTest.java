package howdah.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.engine.value.Type;
import howdah.run.Attempt;
import howdah.run.Expectation;
import howdah.storage.Column;
import howdah.storage.StoredTable;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicationTest {
  private static final StoredTable RESULT = table("sto_result");
  private static final List<Column> COLUMNS =
      List.of(Column.of("Total", Type.DECIMAL), Column.of("day", Type.DATE));

  private static StoredTable table(String storage) {
    return new StoredTable(storage, List.of(), "", 0, 0, 0L, List.of(), null, null);
  }

  private static Attempt.Local attempt(String storage, String draft) {
    return new Attempt.Local(
        storage, new Expectation("stage", true, List.of(0), 3, 0, null, 1, draft));
  }

  private static OutputRequest parquet(String... declared) {
    return new OutputRequest(
        "/out/a",
        null,
        null,
        null,
        OutputRequest.Format.PARQUET,
        List.of(declared),
        List.of(),
        null);
  }

  @Test
  void itsExtremesAreKeptUntilItsDraftIsWritten() {
    Publication publication = new Publication("job_1", "owner", parquet(), RESULT);

    publication.complete(attempt("sto_extremes", null), table("sto_extremes"));
    assertThat(publication.isDrafted()).isFalse();
    assertThat(publication.tables()).containsExactly(RESULT, table("sto_extremes"));

    publication.complete(attempt("sto_draft", "/out/_draft"), table("sto_draft"));
    assertThat(publication.step).isEqualTo(new Publication.Drafted("/out/_draft", "sto_draft", 3));
  }

  @Test
  void aTypeIsDeclaredForAColumnInAnyLetterCase() {
    assertThat(parquet("total:decimal(18,2)").declaredTypes(COLUMNS))
        .hasToString("{0=decimal(18,2)}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      value = {
        "totl:double => Did you mean 'Total'",
        "total:decimal(39,2) => at most 38 digits",
        "day:double => Cast it in the job",
        "total:double total:string => declared twice"
      })
  void aDeclarationThatCannotHoldIsRefused(String declared, String detail) {
    assertThatThrownBy(() -> parquet(declared.split(" ", -1)).declaredTypes(COLUMNS))
        .hasMessageContaining(detail);
  }
}
