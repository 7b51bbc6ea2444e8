package dev.kindling;

import static dev.kindling.Functions.col;
import static dev.kindling.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StructEditsTest {
    @AutoClose
    final Session session = Session.create();

    final DataFrame people = session.sql("""
        SELECT * FROM VALUES
          (1, named_struct('name', 'Ada', 'home', named_struct('city', 'Oslo', 'zip', 150))),
          (2, named_struct('name', 'Bo', 'home', NULL)),
          (3, NULL) t(id, p)
        """);

    private List<String> edited(Column struct) {
        return people.select(struct.as("p")).toJSON().collectAsList(String.class).stream()
                .map(json -> json.replace("\"", ""))
                .toList();
    }

    @Test
    void fieldsAreSetAndDroppedInTurnAndNullStructsStayNull() {
        Column edits = col("p").withField("home.CITY", lit("Bergen"))
                .withField("id", col("id"))
                .dropFields("home.zip", "absent")
                .withField("name", lit(7));
        assertThat(edited(edits)).containsExactly("{p:{name:7,home:{CITY:Bergen},id:1}}", "{p:{name:7,id:2}}", "{}");
        assertThat(edited(col("p").dropFields("name", "home").withField("`a.b`", lit(1)))
                        .get(0))
                .isEqualTo("{p:{a.b:1}}");
    }

    @Test
    void aLongChainOfEditsStaysSmall() {
        Column struct = col("p");
        for (int field = 0; field < 200; field++) {
            struct = struct.withField("home.f" + field, lit(field));
        }
        assertThat(edited(struct).get(0)).endsWith("f198:198,f199:199}}}");
    }

    @Test
    void anEditThatCannotBeMadeIsRefused() {
        Frames.assertFails("FIELD_NOT_FOUND", "`home`?", () -> edited(col("p").withField("hom.city", lit(1))));
        Frames.assertFails("DATATYPE_MISMATCH", "is STRING", () -> edited(col("p").withField("name.first", lit(1))));
        Frames.assertFails("DATATYPE_MISMATCH", "no field", () -> edited(col("p").dropFields("name", "home")));
    }
}
