export function rulesPage() {}
