package howdah.run;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
  @Test
  void aValueThatFailsAJobIsQuotedWhateverItLooksLike() {
    String message = "'Caused by: Connection reset' cannot be cast to date.";

    assertThat(Diagnosis.ofTask("Error: a.InvalidValueException: " + message + "\n\tat a.B", ""))
        .isEqualTo(Diagnosis.failed(ErrorCode.TASK_FAILED, message, ""));
  }

  @Test
  void theCauseIsTheInnermostExceptionWithoutFrames() {
    String trace =
        "java.lang.Exception: wrapped\n\tat A.b(A.java:1)\nCaused by: java.lang.OutOfMemoryError: Java heap space\n\tat C.d(C.java:2)\n";

    assertThat(Diagnosis.ofTask(trace, ""))
        .isEqualTo(
            new Outcome.Failed(
                Failure.of(
                    ErrorCode.TASK_FAILED,
                    "A task failed: java.lang.OutOfMemoryError: Java heap space"),
                true,
                ""));
  }

  @Test
  void aKilledContainerIsTheClustersFaultUnlessItOutgrewItsMemory() {
    assertThat(Diagnosis.ofTask("Container killed on request. Exit code is 137", ""))
        .isInstanceOf(Outcome.Lost.class);
    assertThat(
            Diagnosis.ofTask(
                "Container is running 5B beyond the 'PHYSICAL' memory limit.\nExit code is 143",
                ""))
        .isInstanceOf(Outcome.Failed.class);
  }
}
