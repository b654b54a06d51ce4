package howdah.testing;

import howdah.settings.Settings;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.Map;

/** The settings as they are by default. */
public final class TestSettings {
  public static final Settings DEFAULTS = with(Map.of());

  /** The defaults but for these properties. */
  public static Settings with(Map<String, String> properties) {
    return new SmallRyeConfigBuilder()
        .withSources(new PropertiesConfigSource(properties, "test"))
        .addDefaultInterceptors()
        .addDiscoveredConverters()
        .withMapping(Settings.class)
        .build()
        .getConfigMapping(Settings.class);
  }

  private TestSettings() {}
}
