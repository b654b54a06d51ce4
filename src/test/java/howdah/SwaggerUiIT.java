package howdah;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** A person's first visit, in headless Chromium. It leaves a screenshot in {@code target}. */
class SwaggerUiIT {
  private ChromeDriver browser;

  @BeforeEach
  void open() {
    Shell.needs("chromium", "chromedriver");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Shell.find("chromium").orElseThrow().toFile())
            .addArguments(
                "--headless",
                "--window-size=1200,2000",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Shell.find("chromedriver").orElseThrow().toFile())
                .build(),
            options);
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
  }

  @AfterEach
  void close() throws IOException {
    if (browser != null) {
      Files.write(Path.of("target/swagger-ui.png"), browser.getScreenshotAs(OutputType.BYTES));
      browser.quit();
    }
  }

  @Test
  void aPersonAuthorisesUploadsDefinesATypeRunsItAndReadsTheRows() {
    Client api = Replica.shared().client();
    browser.get(api.url() + "/");
    find(".btn.authorize").click();
    find(".modal-ux input").sendKeys(api.key());
    find(".modal-ux .authorize").click();
    find(".modal-ux .btn-done").click();
    browser.navigate().refresh(); // The key is kept.

    String upload = expand("Datasets-uploadDataset");
    find(upload + ".opblock-section-request-body .json-schema-form-item-add")
        .click(); // Left empty.
    WebElement picker = find(upload + "input[type=file]");
    assertThat(picker.getLocation().getY())
        .isLessThan(find(upload + "[data-param-name=delimiter]").getLocation().getY());
    assertThat(find(upload + ".execute").getLocation().getY() - picker.getLocation().getY())
        .isLessThan(700);
    picker.sendKeys(Path.of("samples/employees.csv").toAbsolutePath().toString());
    String dataset = Client.id(execute(upload));
    expand("Datasets-uploadDataset");

    String define = expand("Job_types-putJobType");
    find(define + "[data-param-name=name] input").sendKeys("newcomers");
    String request =
        execute(define).get("example").toString().replace("ds_PASTE_THE_ID_HERE", dataset);
    expand("Job_types-putJobType");

    String run = expand("Jobs-runJob");
    assertThat(find(run + "textarea").getDomProperty("value")).contains("engine");
    find(run + "textarea").sendKeys(Keys.chord(Keys.CONTROL, "a"), request);

    assertThat(execute(run).at("/rows/0"))
        .isEqualTo(Client.parse("{empname: 'Ebony', hired: '2023-09-04'}"));
  }

  private WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  /** Opens or closes an operation, and gives the start of selectors within it. */
  private String expand(String operation) {
    find("#operations-" + operation + " .opblock-summary-control").click();
    return "#operations-" + operation + " ";
  }

  private JsonNode execute(String operation) {
    find(operation + ".execute").click();
    return Client.parse(
        find(operation + ".live-responses-table .highlight-code pre")
            .getDomProperty("textContent"));
  }
}
