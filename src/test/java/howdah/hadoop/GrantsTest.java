package howdah.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.testing.TestSettings;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrantsTest {
  private static Grants grants(String read) {
    return new Grants(
        TestSettings.with(Map.of("howdah.keys", "ann:x,bob:y", "howdah.grants.read", read)),
        URI.create("hdfs://namenode:8020"));
  }

  private static boolean allows(Grants grants, String owner, Grants.Access access, String path) {
    try {
      grants.check("key:" + owner, access, grants.pathOf(path));
      return true;
    } catch (HowdahException refusal) {
      assertThat(refusal.failure().code()).isEqualTo(ErrorCode.PATH_NOT_ALLOWED);
      return false;
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/data",
        "/data/",
        "/data//a/b",
        "hdfs:///data/a",
        "HDFS://namenode:8020/data",
        "hdfs://namenode/data/a"
      })
  void aGrantCoversItsFolderForItsOwnerAndItsAccessAlone(String path) {
    Grants grants = grants("ann:/data/");

    assertThat(allows(grants, "ann", Grants.Access.READ, path)).isTrue();
    assertThat(allows(grants, "ann", Grants.Access.WRITE, path)).isFalse();
    assertThat(allows(grants, "bob", Grants.Access.READ, path)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/data-other",
        "/Data",
        "data",
        "",
        "/data/../etc",
        "/data/./a",
        "//elsewhere/data",
        "file:///data",
        "hdfs://elsewhere/data",
        "hdfs://namenode:1/data",
        "webhdfs://namenode/data",
        "/data/.snapshot/s/a"
      })
  void nothingElseIsReached(String path) {
    assertThat(allows(grants("ann:/data"), "ann", Grants.Access.READ, path)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/howdah",
        "/howdah/data/st_1",
        "/.reserved/raw/howdah",
        "/.reserved/.inodes/16386",
        "/.snapshot/s/howdah",
        "/a/../howdah"
      })
  void howdahsOwnFolderIsClosedEvenToAnOwnerWhoHasEverything(String path) {
    Grants everything = grants("*:/");

    assertThat(allows(everything, "bob", Grants.Access.READ, "/howdah-other")).isTrue();
    assertThat(allows(everything, "bob", Grants.Access.READ, path)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ann:/howdah/data",
        "ann:data",
        "/data",
        "anne:/data",
        "ann:/data/../x",
        "ann:/data/*"
      })
  void aGrantThatCannotWorkStopsStartUp(String grant) {
    assertThatThrownBy(() -> grants(grant)).hasMessageContaining("HOWDAH_GRANTS_READ");
  }

  @Test
  void byDefaultNothingIsGranted() {
    Grants none = new Grants(TestSettings.DEFAULTS, URI.create("hdfs://namenode"));

    assertThat(allows(none, "ann", Grants.Access.READ, "/data")).isFalse();
  }
}
