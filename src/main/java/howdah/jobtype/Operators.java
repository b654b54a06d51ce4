package howdah.jobtype;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.settings.Owners;
import howdah.settings.Settings;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The owners who may define programs and share job types. By default there are none. */
@Startup
@Singleton
class Operators {
  private final Set<String> owners;

  Operators(Settings settings) {
    owners =
        settings.operators().orElse(List.of()).stream()
            .map(name -> Owners.named(name.strip(), "HOWDAH_OPERATORS", settings))
            .collect(Collectors.toSet());
    if (owners.contains(Owners.ANYONE)) {
      throw new ConfigurationException(
          "HOWDAH_OPERATORS must name each operator, since a program can read all owners' data.");
    }
  }

  /** Refuses an owner who is no operator. {@code action} completes "Only an operator may". */
  void check(String owner, String action) {
    if (!owners.contains(owner)) {
      throw new HowdahException(
          ErrorCode.FORBIDDEN,
          "Only an operator may " + action + ". Operators are named in Howdah's settings.");
    }
  }
}
