// Starts `oracle lsp`, which does all of the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// By name and not by language, so that .mdx works with or without the MDX extension.
// The server decides which of these files are content.
const FILES = "**/*.{md,mdx,yaml,yml,json,csv,tsv,po,tmx,tmj,proto,toml,baseline}";
const SETTING = "poolOracle.path";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const outputChannel = vscode.window.createOutputChannel("Pool Oracle", { log: true });
  const restart = (): Promise<void> => start(outputChannel);
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("poolOracle.restart", restart),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(SETTING)) await restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}

async function start(outputChannel: vscode.LogOutputChannel): Promise<void> {
  await deactivate();
  const command = vscode.workspace.getConfiguration().get<string>(SETTING) || "oracle";
  const documentSelector = [{ scheme: "file", pattern: FILES }];
  client = new LanguageClient(
    "poolOracle",
    "Pool Oracle",
    { command, args: ["lsp"] },
    { documentSelector, outputChannel },
  );
  try {
    await client.start();
  } catch {
    void explainFailure(command);
  }
}

async function explainFailure(command: string): Promise<void> {
  const message = `Pool Oracle could not run "${command} lsp". Install the oracle command, or set its path.`;
  if (await vscode.window.showErrorMessage(message, "Set the path")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  }
}
