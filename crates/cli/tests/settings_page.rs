//! The manual's page of settings is made from the table.

#[test]
fn the_page_lists_exactly_the_table() {
    let row = |setting: &keel_base::settings::Description| {
        format!("| `{}` | `{}` | {} |", setting.name, setting.default, setting.help)
    };
    let table: Vec<_> = keel_base::settings::TABLE.iter().map(row).collect();
    let page = include_str!("../../../docs/settings.md").lines().filter(|line| line.starts_with("| `KEEL_"));
    assert!(page.eq(&table), "docs/settings.md must have these rows:\n{}", table.join("\n"));
}
