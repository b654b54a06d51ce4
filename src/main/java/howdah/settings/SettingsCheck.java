package howdah.settings;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.ConfigMappings;
import io.smallrye.config.common.utils.StringUtil;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.eclipse.microprofile.config.Config;

/** Stops start-up, naming the setting, where a value cannot work or a variable is misspelt. */
@ApplicationScoped
class SettingsCheck {
  /** What clients set, and what Kubernetes adds for a Service whose name starts with howdah. */
  private static final Pattern NOT_OURS =
      Pattern.compile("HOWDAH_(URL|KEY|OTHER_KEY|(\\w+_)?(SERVICE_\\w+|PORT(_\\w+)?))");

  void check(@Observes @Priority(1) StartupEvent start, Settings settings, Config config) {
    checkNames(System.getenv().keySet());
    require(
        settings.keys().isPresent() || settings.oidc().enabled(),
        "Nobody could use the service. Set HOWDAH_KEYS to owner:key, with a key from: openssl rand -hex 24");
    long heap = settings.tasks().heap().asLongValue();
    require(
        settings.programs().heap().asLongValue() >= 64 << 20,
        "HOWDAH_PROGRAMS_HEAP must be at least 64M.");
    require(heap >= 128 << 20, "HOWDAH_TASKS_HEAP must be at least 128M.");
    require(
        settings.tasks().buffer().map(size -> size.asLongValue() <= heap / 4).orElse(true),
        "HOWDAH_TASKS_BUFFER must be at most a quarter of HOWDAH_TASKS_HEAP.");
    require(
        settings.tasks().split().map(size -> size.asLongValue() > 0).orElse(true),
        "HOWDAH_TASKS_SPLIT must be above 0.");
    require(
        settings.tasks().inputPerReducer().asLongValue() > 0,
        "HOWDAH_TASKS_INPUT_PER_REDUCER must be above 0.");
    require(
        settings.limits().line().asLongValue() <= 256 << 20,
        "HOWDAH_LIMITS_LINE must be at most 256M.");
    require(
        settings.limits().body().asLongValue() <= 64 << 20,
        "HOWDAH_LIMITS_BODY must be at most 64M.");
    require(
        settings.limits().timeout().toSeconds() > 0, "HOWDAH_LIMITS_TIMEOUT must be at least 1s.");
    require(
        settings.hadoop().root().matches("(/[\\w.-]+)+"),
        "HOWDAH_HADOOP_ROOT must be a plain absolute path, such as /howdah.");
    require(
        settings.hadoop().principal().isPresent() == settings.hadoop().keytab().isPresent(),
        "HOWDAH_HADOOP_PRINCIPAL and HOWDAH_HADOOP_KEYTAB go together.");
    for (String name : List.of("jobs", "datasets", "grace")) {
      // Quarkus would take 30 as seconds, and whoever writes 0 may mean "never". Both would delete
      // data.
      String age = config.getOptionalValue("howdah.retention." + name, String.class).orElse("1s");
      require(
          age.matches("(?i)[^-]*[1-9][^-]*[smhd]"),
          "HOWDAH_RETENTION_"
              + name.toUpperCase(Locale.ROOT)
              + " must be above 0 and have a unit, as 30d has. Leave it unset for the default.");
    }
    Settings.Oidc oidc = settings.oidc();
    require(
        oidc.enabled() == oidc.issuer().isPresent()
            && oidc.enabled() == oidc.audience().isPresent(),
        "HOWDAH_OIDC_ENABLED=true, HOWDAH_OIDC_ISSUER and HOWDAH_OIDC_AUDIENCE go together.");
  }

  /** The names of the environment variables that hold settings. */
  static Set<String> variables() {
    return ConfigMappings.getProperties(ConfigMappings.ConfigClass.configClass(Settings.class))
        .keySet()
        .stream()
        .map(
            name ->
                StringUtil.replaceNonAlphanumericByUnderscores(name.replace("[*]", ""))
                    .toUpperCase(Locale.ROOT))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  static void checkNames(Set<String> environment) {
    Set<String> known = variables();
    for (String name : environment) {
      if (name.startsWith("HOWDAH_")
          && !known.contains(name)
          && !NOT_OURS.matcher(name).matches()) {
        String nearest =
            Collections.min(
                known,
                Comparator.comparing(
                    each -> LevenshteinDistance.getDefaultInstance().apply(each, name)));
        throw new ConfigurationException(name + " is not a setting. Did you mean " + nearest + "?");
      }
    }
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new ConfigurationException(message);
    }
  }
}
