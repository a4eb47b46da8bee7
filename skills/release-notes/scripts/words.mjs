/** @import { Say } from "./types.js" */

/**
 * What the skill says, in each language.
 * @type {{ en: Say, zh: Say }}
 */
export const words = {
  en: {
    title: "Changelog",
    unreleased: "Unreleased",
    sections: { breaking: "Breaking changes", added: "Added", changed: "Changed", fixed: "Fixed", other: "Other" },
    nothing: "No change that users would notice.",
    repository: (path, why) => `${path} cannot be read as a git repository: ${why}`,
    revision: (name) => `The repository has no tag, branch or commit named ${name}.`,
    shallow: () => "This clone lacks older commits. Fetch them, or say where the notes begin.",
    log: (path) => `${path} cannot be read as the output of plain git log, in UTF-8.`,
    range: () => "A saved log is used whole, so from and to cannot be given with it.",
    empty: () => "There are no commits in that range.",
    many: (most) => `There are more than ${most} commits. Say where the notes begin.`,
    taken: (version, path) => `${path} already has a section for ${version}. Give another version.`,
    changelog: (path) =>
      `${path} cannot be a changelog: it must be a UTF-8 file, or a new one in a folder that exists.`,
  },
  zh: {
    title: "更新日志",
    unreleased: "未发布",
    sections: { breaking: "不兼容的变更", added: "新增", changed: "变更", fixed: "修复", other: "其他" },
    nothing: "没有用户能察觉到的变化。",
    repository: (path, why) => `无法把 ${path} 作为 git 仓库读取：${why}`,
    revision: (name) => `仓库中没有名为 ${name} 的标签、分支或提交。`,
    shallow: () => "这个克隆缺少较早的提交。请先获取它们，或指定起点。",
    log: (path) => `${path} 不是 UTF-8 编码的 git log 默认格式输出。`,
    range: () => "已保存的日志会整份使用，不能同时指定 from 或 to。",
    empty: () => "这个范围内没有提交。",
    many: (most) => `提交超过 ${most} 个，请指定起点。`,
    taken: (version, path) => `${path} 中已有 ${version} 的内容，请换一个版本名称。`,
    changelog: (path) => `${path} 不能用作更新日志：它必须是 UTF-8 文件，或是已有目录中的新文件。`,
  },
};

/** Stops the reading of a release. With a `field`, the user is asked for that input again. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [field]
   */
  constructor(message, field) {
    super(message);
    this.status = field ? { state: "needs_input", message, missing_fields: [field] } : { state: "invalid", message };
  }
}
