package report

const toolName = "kafkalint"
